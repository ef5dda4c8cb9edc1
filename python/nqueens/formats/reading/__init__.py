"""Read boards as people write them. docs/boards.md lists the forms. Nothing is ever evaluated."""
