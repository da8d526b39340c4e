"""Speed, measured beside a plain Dash app. docs/performance.md explains each figure."""
