"""Dates and delays in the words of Moodle's language packs, and of Brightspace's file names."""

from datetime import datetime, timedelta

import pytest

from graders.batch.intake.dates import date_in, duration_in

DATES = """Thursday, 5 November 2026, 8:02 PM
Thursday, November 5, 2026, 8:02\u202fp.m.
Nov 5, 2026 802 PM
5 nov. 2026 2002
jeudi 5 novembre 2026, 20:02
mar. 5 nov. 2026, 20 h 02
Donnerstag, 5. November 2026, 20:02
jueves, 5 de noviembre de 2026, 8:02 p. m.
torstai 5. marraskuuta 2026, 20.02
dijous, 5 de novembre 2026, 20:02
czwartek, 5 listopada 2026, 20:02
četvrtak, 5. studenoga 2026., 20:02
2026. november 5., csütörtök, 20:02
четверг, 5 ноября 2026, 20:02
Πέμπτη, 5 Νοεμβρίου 2026, 8:02 μ.μ.
5 Kasım 2026, Perşembe, 8:02 ÖS
Thứ Năm, 5 tháng 11 2026, 8:02 CH
2026年 11月 05日(木曜日) 20:02
2026年11月5日 星期四 下午8:02
2026년 11월 5일 목요일 오후 8:02
الخميس، ٥ نوفمبر ٢٠٢٦، ٨:٠٢ م
05.11.2026 20:02
2026-11-05 20:02:00""".splitlines()
DELAYS = """3 days 2 hours late
En retard de 3 jours 2 heures
3 päivää 2 tuntia myöhässä
3 dagar 2 timmar för sent
3 dagen 2 uren te laat
3 dies 2 hores tard
Opóźnienie 3 dni 2 godz.
3 日 2 時間遅く提出
迟交3 天 2 小时""".splitlines()


def test_one_moment_in_many_languages():
    assert [text for text in DATES if date_in(text) != datetime(2026, 11, 5, 20, 2)] == []


def test_one_delay_in_many_languages():
    assert [text for text in DELAYS if duration_in(text) != timedelta(days=3, hours=2)] == []


def test_months_and_hours_that_are_easily_confused():
    months = {"juin": 6, "juillet": 7, "März": 3, "maaliskuuta": 3, "Jänner": 1, "d’octubre": 10}
    assert {name: date_in(f"1 {name} 2026, 0:00").month for name in months} == months
    assert date_in("ponedjeljak, 5. listopada 2026., 20:00").month == 10  # Croatian, not Polish.
    assert [date_in(f"5 May 2026, 12:10 {half}").hour for half in ("AM", "PM")] == [0, 12]


@pytest.mark.parametrize(
    "text",
    ["05/10/2026 18:02", "5 listopada 2026, 20:00", "31 February 2026, 10:00", "5 Marx 2026, 9:00"],
)
def test_a_date_that_is_not_certain_is_not_read(text):
    assert date_in(text) is None


def test_a_delay_is_read_whole_or_not_at_all():
    assert duration_in("3 days 2 blorps") is duration_in("late") is None
