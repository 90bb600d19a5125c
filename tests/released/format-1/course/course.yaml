title: A course in format 1
practice: [sample]
