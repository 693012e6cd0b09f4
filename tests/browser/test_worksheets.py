"""Worksheets as Chromium prints them."""

import re

from browser import chromium, require_chromium
from playwright.sync_api import sync_playwright

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.classroom.handout.lesson import lesson
from cellsim_lessons.classroom.handout.worksheet import worksheet
from cellsim_lessons.course import COURSE

# In place of the corrigé's figures, which take minutes to make: as tall as any is printed.
FIGURE = '<p class="figure"><img style="height: 38mm; width: 38mm"></p>'


def test_every_worksheet_takes_two_to_four_pages(monkeypatch):
    require_chromium()
    monkeypatch.setattr(f"{worksheet.__module__}._pictures", lambda cell: ["figure"])
    handouts = [lesson(COURSE, stem) for stem in sheets.lessons(COURSE)]
    handouts += [
        homework(COURSE, name, [name], exam=True) for name in ("controle-schelling", "controle-vie")
    ]
    pages = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page()
        for one in handouts:
            html = worksheet(COURSE, one, one.corrige)
            page.set_content(re.sub(r'<p class="figure">.*?</p>', FIGURE, html))
            pdf = page.pdf(prefer_css_page_size=True)
            pages[one.stem] = len(re.findall(rb"/Type /Page\b", pdf))
    assert {stem: count for stem, count in pages.items() if not 2 <= count <= 4} == {}
