from arcade_ecs import Review


class MineReview(Review):
    pass
