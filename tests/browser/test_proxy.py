"""The proxy recipe of docs/hosting.md, run as it is written there, with nginx."""

import re

import pytest
from playwright.sync_api import expect

import simcore
from simcore.projects import store
from simcore.projects.project import OWNER
from tests import needs
from tests.browser.test_projects import listed, person
from tests.browser.visitor import Visitor
from tests.serving import ROOT, SIMCORE, free_port, listening, serving

PUBLIC_NAME = "texts.example.edu"
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {
        listen 127.0.0.1:%d;
        %s
    }
}
"""


@pytest.mark.parametrize("path", ["", "/simcore"])
def test_the_recipe_serves_the_app_and_takes_uploads(browser, path, tmp_path):
    nginx = needs.program("nginx", "/usr/sbin/nginx")
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    # Browsers take any name under .localhost for this machine.
    manual = manual.replace(PUBLIC_NAME, "texts.localhost")
    hosts = re.search(r'STREAMLIT_SERVER_ALLOWED_HOSTS="(.*?)"', manual)[1]
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]

    with serving([*SIMCORE, "app"], env={"STREAMLIT_SERVER_ALLOWED_HOSTS": hosts}) as (app, _):
        port = free_port()
        location = location.replace("http://127.0.0.1:8501", app).replace("location / ", f"location {path}/ ")
        (tmp_path / "nginx.conf").write_text(NGINX % (port, location))
        with listening([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port):
            visitor = Visitor(browser, f"http://texts.localhost:{port}{path}")
            visitor.open("/compare?a=13&b=58").go("Heatmap")
            expect(visitor.heatmap).to_have_attribute("data-n", "20")
            visitor.page.mouse.click(*visitor.cell(46, 47, 154))
            expect(visitor.title).to_have_text("Sonnet 46 and Sonnet 47 0.4462")

            over_nginx_s_own_limit = b"apple pear\n" * 100_000
            visitor.go("Corpus").upload(a_txt=over_nginx_s_own_limit, b_txt=b"apple plum")
            visitor.adopt()
            visitor.page.context.close()
    assert not visitor.faults


UNANNOUNCED = """
location / {
    proxy_pass %s;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    proxy_set_header Origin %s;
}
"""


def test_a_browser_is_a_visitor_behind_a_proxy_that_hides_every_sign(browser, tmp_path):
    nginx = needs.program("nginx", "/usr/sbin/nginx")
    store.create(store.Contents(simcore.sonnets()), "Diary", OWNER, {})
    with serving([*SIMCORE, "app"]) as (app, _):
        port = free_port()
        (tmp_path / "nginx.conf").write_text(NGINX % (port, UNANNOUNCED % (app, app)))
        with listening([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port):
            for address, is_owner in ((app, True), (f"http://127.0.0.1:{port}", False)):
                with person(browser, address) as visitor:
                    assert ("Diary" in listed(visitor.open("/corpus"))) == is_owner
