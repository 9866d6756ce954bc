"""Playing with no server: a static site in which the hall itself runs, under Python in WebAssembly.

`build` and `runtime` write the site. `device`, `hall` and `storage` run in its worker, beside `web/`.
"""
