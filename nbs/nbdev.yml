project:
  output-dir: _docs

website:
  title: "phd_nb"
  site-url: "/"
  description: "Principal Hessian directions with exact influence diagnostics"
  repo-branch: main
  repo-url: ""

format-links:
  - html
  - format: commonmark
    text: Markdown
