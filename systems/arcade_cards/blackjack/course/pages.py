"""Each lesson's example: the cards on the table, and the words under them.

The plays and the figures are those of the usual table. Tests hold them to the solver's.
"""

from typing import NamedTuple


class Group(NamedTuple):
    """Cards that lie together, over a caption."""

    cards: str
    """Such as `10♣ A♥`. A card with `?` before it lies face down."""
    caption: str = ""
    stands_out: bool = False


Row = tuple[Group, ...]


class Page(NamedTuple):
    words: str
    """`{hit}` and the like stand for the keys."""
    rows: tuple[Row, ...] = ()
    """The cards, from the dealer's side of the table down to the player's."""
    printed: tuple[tuple[str, str], ...] = ()
    """In place of cards, two columns that are printed on the felt. The first line is a heading."""
    decks_played: int = 0
    """If not 0, the discard tray stands beside the cards, with so many decks in it."""


def _each(cards: str, captions: str) -> Row:
    """Single cards, each over one word."""
    pairs = zip(cards.split(), captions.split(), strict=True)
    return tuple(Group(card, caption, stands_out=True) for card, caption in pairs)


def _one(cards: str, caption: str) -> Row:
    return (Group(cards, caption, stands_out=True),)


def decision(dealer: str, hand: str, caption: str) -> tuple[Row, ...]:
    """The dealer's open card and hole card, over the player's hand."""
    return (Group(f"{dealer} ?Q♣", "Dealer"),), _one(hand, caption)


_CARDS = (
    Page(
        "In blackjack you play against the dealer. You each get cards, and add them up. The "
        "higher total wins, as long as it is not over 21.",
        ((Group("10♣ 8♦", "Dealer: 18"),), _one("10♠ 9♥", "You: 19, and you win")),
    ),
    Page(
        "A card with a number counts that number. A jack, a queen and a king (J, Q and K) each "
        "count 10. The suits do not matter.",
        (_each("2♣ 5♦ 9♥ 10♠", "2 5 9 10"), _each("J♦ Q♠ K♥", "10 10 10")),
    ),
    Page(
        "An ace (A) counts 11, unless that would take you over 21. Then it counts 1. A hand is "
        "called soft while an ace counts 11. Any other hand is hard.",
        (_one("A♠ 6♦", "11 + 6 = soft 17"), _one("A♥ 6♣ 9♦", "1 + 6 + 9 = hard 16")),
    ),
    Page(
        "Over 21 is a bust, and loses at once. An ace and a card worth 10, as your first two "
        "cards, are a blackjack: it wins one and a half times your bet. In a tie you keep your "
        "bet. Now add up five hands.",
        (_one("K♣ 6♥ 8♠", "24: a bust"), _one("A♦ J♠", "21: a blackjack")),
    ),
)

_PLAYS = (
    Page(
        "You place a bet, and get two cards. The dealer gets two as well, and shows only one. "
        "You play first. Then the dealer must take cards until the total is 17 or more.",
        decision("7♦", "5♠ 3♥", "You: 8"),
    ),
    Page(
        "To hit is to take one more card. You may hit as often as you like, but over 21 you "
        "lose. The key is {hit}.",
        decision("7♦", "5♠ 3♥ K♣", "Hit: 8 becomes 18"),
    ),
    Page(
        "To stand is to keep what you have, and end your turn. The key is {stand}. Here the "
        "dealer turns up 17 and must stop, so your 18 wins.",
        ((Group("7♦ Q♣", "Dealer: 17"),), _one("5♠ 3♥ K♣", "Stand on 18")),
    ),
    Page(
        "To double is to bet twice as much, and take exactly one more card. It is for a good "
        "start, and only on your first two cards. The key is {double}.",
        decision("6♥", "7♣ 4♦ 9♠", "Double: 11 becomes 20"),
    ),
    Page(
        "To split is to make two hands out of two cards of equal value. Each hand has a bet of "
        "its own, and gets a second card. The key is {split}.",
        (
            (Group("6♥ ?Q♣", "Dealer"),),
            _one("8♠ J♦", "Split: 18") + _one("8♥ 3♣", "and 11"),
        ),
    ),
    Page(
        "To surrender is to give up your first two cards, and get half of your bet back. It is "
        "for the very worst hands. The key is {surrender}.",
        decision("10♥", "10♠ 6♦", "Surrender on 16"),
    ),
    Page(
        "When the dealer shows an ace, you are also offered insurance: a side bet that the dealer "
        "has blackjack. It loses money in the long run, so decline it. Now try the five plays.",
        decision("A♠", "10♦ 9♣", "Decline insurance"),
    ),
)

_HARD = (
    Page(
        "Every hand has a best play, and it depends on the dealer's open card. With 2 to 6 the "
        "dealer is weak, and busts about two times in five. With 7 to ace the dealer is strong.",
        (_one("2♣ 3♦ 4♠ 5♥ 6♣", "2 to 6: weak"), _one("7♥ 8♠ 9♦ 10♣ A♥", "7 to ace: strong")),
    ),
    Page(
        "A hard hand has no ace that counts 11. With hard 17 or more, always stand. With 12 to "
        "16, stand against a weak card, and let the dealer risk the bust. The exception: hit 12 "
        "against a 2 or a 3.",
        decision("5♥", "10♠ 3♦", "Hard 13: stand"),
    ),
    Page(
        "Against a strong card, 12 to 16 will mostly lose as it is. So hit, though you may bust.",
        decision("9♠", "10♥ 4♣", "Hard 14: hit"),
    ),
    Page(
        "The very worst hands lose less if you give them up. Surrender 16 against a 9, a 10 or "
        "an ace, and 15 against a 10.",
        decision("10♦", "9♣ 7♥", "Hard 16: surrender"),
    ),
    Page(
        "With 11 or less no card can bust you, so always take one. Double when you are ahead: "
        "10 or 11 against any lower card, and 9 against 3 to 6.",
        decision("6♠", "7♦ 4♥", "Hard 11: double"),
    ),
    Page(
        "That is all of it. In the drill, ten right in a row pass. Press {chart} there for a "
        "chart, or {tip} for a tip. An answer with such help does not count.",
        printed=(
            ("hard", "play, and otherwise hit"),
            ("9", "double against 3 to 6"),
            ("10", "double against 2 to 9"),
            ("11", "double against 2 to 10"),
            ("12", "stand against 4 to 6"),
            ("13 to 16", "stand against 2 to 6"),
            ("15", "surrender against 10"),
            ("16", "surrender against 9, 10, ace"),
            ("17 or more", "always stand"),
        ),
    ),
)

_SOFT = (
    Page(
        "A soft hand has an ace that counts 11. One more card can never bust it, since the ace "
        "then counts 1. So never stand on soft 17 or less.",
        decision("8♥", "A♠ 6♦", "Soft 17: hit"),
    ),
    Page(
        "Against the dealer's weakest cards, double instead. The higher your hand, the more "
        "often: soft 13 against 5 and 6, and soft 17 against 3 to 6.",
        decision("5♣", "A♥ 4♠", "Soft 15: double"),
    ),
    Page(
        "Soft 18 looks good, but is the tricky one. Double against 3 to 6. Stand against 2, 7 "
        "and 8. Against a 9, a 10 or an ace it is behind, so hit.",
        decision("9♦", "A♣ 7♥", "Soft 18: hit"),
    ),
    Page(
        "Soft 19 and soft 20 are good enough, so stand. In the drill, ten right in a row pass. "
        "Press {chart} there if you need the chart.",
        printed=(
            ("soft", "play, and otherwise hit"),
            ("13 and 14", "double against 5 and 6"),
            ("15 and 16", "double against 4 to 6"),
            ("17 and 18", "double against 3 to 6"),
            ("18", "stand against 2, 7, 8"),
            ("19 or more", "always stand"),
        ),
    ),
)

_PAIRS = (
    Page(
        "Two cards of equal value may be split. Always split aces: each starts a hand with 11. "
        "Always split 8s: together they make 16, the worst total of all.",
        (_one("A♠ A♦", "always split"), _one("8♣ 8♥", "always split")),
    ),
    Page(
        "Never split tens: 20 nearly always wins as it is. Never split 5s either. They make a "
        "hard 10, which is a fine hand to double.",
        (_one("K♠ 10♥", "20: stand"), _one("5♦ 5♣", "play it as hard 10")),
    ),
    Page(
        "Split the small pairs against a weak dealer, to get a second bet on the table while "
        "you are ahead. Against a strong dealer, just hit.",
        decision("5♠", "7♥ 7♣", "Pair of 7s: split"),
    ),
    Page(
        "Split 9s against 2 to 9, but not against a 7: the dealer's likeliest total is then 17, "
        "and your 18 beats it. Against a 10 or an ace, stand too.",
        decision("7♠", "9♦ 9♣", "Pair of 9s: stand"),
    ),
    Page(
        "A pair that you do not split is played as its hard total. In the drill, ten right in a "
        "row pass. Press {chart} there if you need the chart.",
        printed=(
            ("pair", "split"),
            ("aces, 8s", "always"),
            ("tens, 5s", "never"),
            ("2s, 3s, 7s", "against 2 to 7"),
            ("4s", "against 5 and 6"),
            ("6s", "against 2 to 6"),
            ("9s", "against 2 to 9, but not 7"),
        ),
    ),
)

_COUNT = (
    Page(
        "Cards come from a box called the shoe, and stay out until it is shuffled. If many high "
        "cards are left, you get more blackjacks, and a weak dealer busts more often. Counting "
        "tells you when that is so.",
        (
            _one("2♣ 4♦ 5♠ 6♥", "low cards help the dealer"),
            _one("10♦ Q♠ K♥ A♣", "high cards help you"),
        ),
    ),
    Page(
        "Keep one number in your head: the running count. Add 1 for each 2 to 6 that you see. "
        "Subtract 1 for each 10, J, Q, K or ace. A 7, an 8 or a 9 changes nothing.",
        (
            _each("2♣ 3♥ 4♦ 5♠ 6♥", "+1 +1 +1 +1 +1"),
            _each("7♠ 8♦ 9♣ 10♦ K♥ A♣", "0 0 0 -1 -1 -1"),
        ),
    ),
    Page(
        "The count starts at 0 after a shuffle. Under each card is the count so far. It ends at "
        "+2: two more low cards than high ones are gone, which is good for you.",
        (_each("5♠ 3♥ 8♦ K♥ 6♣", "+1 +2 +2 +1 +2"),),
    ),
    Page(
        "A low and a high card cancel out, so you can pass over both. Now turn over ten cards to "
        "warm up, and then nearly a whole deck. Two right counts in a row pass.",
        (_one("4♣ Q♦", "together 0") + _one("A♠ 2♥", "together 0"),),
    ),
)

_TRUE_COUNT = (
    Page(
        "The shoe began with 6 decks, and the tray holds the 2 that are played. So a running "
        "count of +8 is spread over 4 decks, and each has +2. That share is the true count.",
        (_each("?2♣ ?3♣ ?4♣ ?5♣", "+2 +2 +2 +2"),),
        decks_played=2,
    ),
    Page(
        "Later the same +8 is worth more. With 4 decks in the tray, 2 are left, and the true "
        "count is +4. So divide the running count by the decks that are left.",
        (_each("?2♣ ?3♣", "+4 +4"),),
        decks_played=4,
    ),
    Page(
        "Each point of the true count gains you about half a percent of your bet. A counter "
        "bets little until that beats the house's edge, and then more. Now read the tray: five "
        "right in a row pass.",
        printed=(
            ("true count", "a counter's bet"),
            ("+1 or less", "10"),
            ("+2", "50"),
            ("+3", "80"),
            ("+4 or more", "120"),
        ),
    ),
)

_INDEXES = (
    Page(
        "The count also changes some close plays. You learnt to hit 12 against a 3. But the "
        "more tens are left, the likelier that card is to bust you.",
        decision("3♦", "10♠ 2♥", "True count 0: hit"),
    ),
    Page(
        "From a true count of +2 up, standing is better. That number is the hand's index: the "
        "true count from which the play changes.",
        decision("3♦", "10♠ 2♥", "True count +2: stand"),
    ),
    Page(
        "The most valuable index is for insurance. From +3 up, so many tens are left that the "
        "dealer has blackjack often enough for it to pay.",
        decision("A♠", "10♦ 9♣", "True count +3: insure"),
    ),
    Page(
        "Start with these six. Below its index, hit the hand, or decline the insurance. In the "
        "drill, six right in a row pass. It adds others as you go: press {chart} to see them all.",
        printed=(
            ("hand", "index"),
            ("insurance", "insure from +3"),
            ("16 against 10", "stand from +1, if no surrender"),
            ("12 against 4", "stand from 0"),
            ("15 against 10", "surrender from 0"),
            ("11 against ace", "double from +1"),
            ("14 against 10", "surrender from +3"),
        ),
    ),
)

_EARNINGS = (
    Page(
        "The right plays do not make you win. They make you lose slowly: the house still keeps "
        "0.33% of each bet. With bets of 10, you lose about 3 over 100 rounds.",
        ((Group("K♦ Q♣", "Dealer: 20"),), _one("10♠ 9♥", "Played right, and lost")),
    ),
    Page(
        "Counting gains only a little, and only with large raises. These figures are "
        "computed for a counter who never slips. At a bad table, where a blackjack wins only 12 "
        "for a bet of 10, even that counter loses.",
        printed=(
            ("a counter who bets", "gain in 100 rounds"),
            ("always 10", "-2.4"),
            ("from 10 to 40", "+4.4"),
            ("from 10 to 120", "+22.6"),
            ("that, at a bad table", "-15.7"),
        ),
    ),
    Page(
        "Luck is far larger than that gain, so it takes tens of thousands of rounds before you "
        "can rely on being ahead. Counting earns very little. Learn it for the pleasure of the "
        "skill, and not for money.",
        printed=(
            ("betting 10 to 120", "in 100 rounds"),
            ("what counting earns", "about 23"),
            ("luck, either way", "about 400"),
        ),
    ),
)

PAGES = {
    "cards": _CARDS,
    "plays": _PLAYS,
    "hard": _HARD,
    "soft": _SOFT,
    "pairs": _PAIRS,
    "count": _COUNT,
    "true-count": _TRUE_COUNT,
    "indexes": _INDEXES,
    "earnings": _EARNINGS,
}
