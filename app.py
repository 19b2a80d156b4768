"""The app on the sonnets: `streamlit run app.py`. The `simcore` command starts the same server on any corpus."""

import streamlit as st

from simcore.ui.launch import Launch
from simcore.ui.server import Server

server = Server(Launch())
app = st.App(server.draw_page, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
