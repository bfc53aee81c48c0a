project:
  type: website
  render: ["**/*.ipynb", "!tests/"]

format:
  html:
    theme: cosmo
    css: site/styles.css
    include-after-body: [site/katex.html, site/wide.html]
    toc: true
    grid:
      body-width: 900px
      margin-width: 220px
    html-math-method:
      method: katex
      url: https://cdn.jsdelivr.net/npm/katex@0.19.16/dist/
    code-overflow: scroll
    code-summary: "Show the code"

filters: [site/links.lua, site/layout.lua]

website:
  page-navigation: true
  navbar:
    background: primary
    search: true
    collapse: false
    left:
      - text: API
        href: reference/api.ipynb
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - text: Overview
        href: index.ipynb
      - section: The paper
        contents: "0[1-6]_*"
      - section: pHd in practice
        contents: "{07,08,09,10,11,12}_*"
      - section: The index model
        contents: "{13,14,15,16,17,18,19,20,21}_*"
      - section: Your data
        contents: "2[2-4]_*"
      - section: Reference
        contents:
          - reference/api.ipynb
          - reference/conventions.ipynb
          - reference/awkward_input.ipynb
          - reference/limits.ipynb
          - reference/coming_from.ipynb
          - reference/errata.ipynb
          - reference/textbook.ipynb
          - reference/scoreboard.ipynb
          - reference/validation.ipynb
          - reference/benchmarks.ipynb
          - reference/benchmarks_methods.ipynb
          - reference/benchmarks_options.ipynb
          - reference/benchmarks_functions.ipynb
      # From the top layer down, as in pyproject.toml.
      - section: Under the hood
        contents:
          - init.ipynb
          - main.ipynb
          - section: Workflows
            contents: workflows/*
          - section: Diagnostic checks
            contents: checkup/*
          - section: Entry points
            contents: entry/*
          - section: Report
            contents: report/*
          - section: Plots
            contents: plots/*
          - section: Results
            contents: results/*
          - section: Spectral methods
            contents: spectral/**
          - section: Model
            contents: model/**
          - section: Core
            contents: core/*
          - section: Tables
            contents: tables/*
          - section: Support
            contents: support/*

metadata-files: [nbdev.yml]
