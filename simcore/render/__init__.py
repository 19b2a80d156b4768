"""Markup, charts and sentences that the app and the report share. Nothing here knows of Streamlit."""
