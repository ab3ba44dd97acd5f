"""The games. Each module or folder here has a tuple called `GAMES`.

A small game is one file. A larger one is a folder, with the same files in each:

    about.py     its name, rules page and set-up options
    state.py     what is stored after each move
    prompts.py   the moves on offer
    moves.py     what each move does
    view.py      what the table sees
    game.py      the `Game` that joins them

A module whose name starts with an underscore is shared by several games.
"""
