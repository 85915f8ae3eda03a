site_name: cardgames # readers see the name in the catalogue "site"
docs_dir: tutorial
watch: [notebooks]

theme:
  name: material
  font: false
  static_templates: []

plugins:
  - mkdocs-jupyter: # the cardgames plugin hands it notebooks that have already been run
      include: ["*.ipynb"]
      ignore: ["*.md"]
      cache: false
  - cardgames:
      # Every page, in reading order, with its picture. Sections are named in the catalogue "site".
      menu:
        course-cards: # the lessons of each stage are in cardgames/tasks/topics.py
        course-go-fish:
        course-hearts:
        practice:
          practice: medal
          licence/go-fish: fish
          licence/hearts: suit-H
        go-fish:
          go-fish: fish
          guide/go-fish/rules:
          guide/go-fish/example:
          guide/go-fish/variants:
          guide/go-fish/tips:
          guide/go-fish/what-if:
        hearts:
          hearts: suit-H
          guide/hearts/rules:
          guide/hearts/example:
          guide/hearts/variants:
          guide/hearts/tips:
          guide/hearts/what-if:
          score-pad:
        cards:
          guide/cards: suit-S
          guide/glossary:
        adults:
          adults: cap
          adults/start-at-home:
          adults/month:
          adults/today:
          adults/progress:
        plans:
          adults/class-go-fish: school
          adults/class-hearts:
          adults/table-sizes:
        print:
          print: trophy
          print/go-fish:
          print/hearts:
          print/cards:
          print/house-rules:
          print/score-sheet:
          print/what-if:
          print/diploma:
          print/homework-go-fish:
          print/homework-hearts:
        workshop:
          workshop-cards: bulb
          workshop-fish:
          workshop-bots:
          workshop-chance:
          workshop-counting:
          workshop-lessons:
          curriculum:
        about:
          adults/privacy: curtain
          credits:
