"""Django and Celery: pages, commands, the API and jobs."""
