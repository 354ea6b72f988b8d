"""`help`: another way to say `--help`."""

import click

from arcade_ecs.engine.errors import unknown


@click.command("help")
@click.argument("words", metavar="[COMMAND]...", nargs=-1)
@click.pass_context
def help(context: click.Context, words: tuple[str, ...]) -> None:
    """Show the help of the arcade, or of one game or COMMAND."""
    context = context.find_root()
    for word in words:
        group = context.command
        if not isinstance(group, click.Group):
            break
        command = group.get_command(context, word)
        if command is None:
            raise unknown("command", word, group.list_commands(context))
        context = click.Context(command, context, word)
    click.echo(context.get_help())
