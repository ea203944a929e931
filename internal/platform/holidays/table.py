"""Writes table.zip from Python's holidays package, or compares the two.

    python3 table.py write
    python3 table.py compare

table.go describes the file.
"""

import collections
import datetime
import itertools
import pathlib
import re
import sys
import warnings
import zipfile

import holidays

TABLE = pathlib.Path(__file__).with_name("table.zip")
FIRST_YEAR, LAST_YEAR = 1970, 2100

# Nodes use the table with the highest version, which is the package's and then this.
# Raise it to change a released table without a newer package.
REVISION = 0

# Governments decree some days off a year at a time. The package has those up to this year.
DECREED_UNTIL = 2026

# These are not offered. Before version 0.97, Bangladesh lacks its Islamic holidays.
INCOMPLETE = {"BD"}


def package_days(code, years, **options):
    """Returns the package's name for each holiday of a calendar, such as DE or DE-BY."""
    country, _, region = code.partition("-")
    return dict(holidays.country_holidays(country, subdiv=region or None, years=years, language="en_US", **options))


def sweden(years):
    days = package_days("SE", years, categories=("public", "de_facto"))
    return {day: name for day, name in days.items() if name != "Sunday"}


def zurich(years):
    days = package_days("CH-ZH", years)
    return {day: name for day, name in days.items() if name not in ("Saint Berchtold's Day", "Knabenschiessen")}


def colombia(years):
    days = package_days("CO", years)
    for year in years:
        if year >= 2026:
            ninth = datetime.date(year, 7, 9)
            days[ninth + datetime.timedelta(-ninth.weekday() % 7)] = "Our Lady of Chiquinquirá"
    return days


# The calendars that differ from the package's default: how each is made, and why.
DIFFERENCES = {
    "CA": (lambda years: package_days("CA", years, categories=("public", "government")),
           "the federal holidays; the default has only the five that all provinces share"),
    "CH-ZH": (zurich, "without two local customs, which later versions of the package drop too"),
    "CO": (colombia, "with the holiday of 9 July, new in 2026, which later versions of the package have too"),
    "GB": (lambda years: package_days("GB-ENG", years),
           "England and Wales; the default lacks Easter Monday and the summer bank holiday"),
    "SE": (sweden, "with the eves of Midsummer, Christmas and New Year, and without ordinary Sundays"),
}


def codes():
    """Yields each country's code, and after it those of its regions. Towns have no ISO code, and are left out."""
    for country, regions in sorted(holidays.list_supported_countries(include_aliases=False).items()):
        yield country
        yield from (f"{country}-{r}" for r in sorted(regions) if re.fullmatch("[A-Z0-9]{1,3}", r))


def last_whole_year(days, last):
    """Returns the last year before a regular holiday runs out, as those that the package lists by date do."""
    years_of = collections.defaultdict(set)
    for day, names in days.items():
        for name in names.split("; "):
            if "observed" not in name and "in lieu" not in name:
                years_of[re.sub(r" \(.*\)", "", name)].add(day.year)
    ends = [last]
    for years in years_of.values():
        end = max(years)
        regular = years.issuperset(range(end - 4, end))
        if regular and DECREED_UNTIL < end < last - 1:
            ends.append(end)
    return min(ends)


def calendar(code):
    """Returns a calendar's first year, its last year and its days."""
    rules = holidays.country_holidays(code[:2])
    years = range(max(rules.start_year, FIRST_YEAR), min(rules.end_year, LAST_YEAR) + 1)
    days = DIFFERENCES[code][0](years) if code in DIFFERENCES else package_days(code, years)
    first, last = years[0], last_whole_year(days, years[-1])
    if last == 2077:
        last = 2076  # The package's Islamic calendar ends during 2077.
    if last <= 2035:
        first = max(first, 2001)  # The package lists Hindu holidays from 2001 to 2035.
    return first, last, {day for day in days if first <= day.year <= last}


EPOCH = datetime.date(1970, 1, 1)


def write():
    lines = collections.defaultdict(list)
    national = {}
    for code in codes():
        first, last, days = calendar(code)
        if not days or last <= DECREED_UNTIL or code in INCOMPLETE:
            continue
        country = code[:2]
        listed = days ^ national.get(country, set())
        national.setdefault(country, days)
        gaps = [(b - a).days for a, b in itertools.pairwise([EPOCH, *sorted(listed)])]
        lines[country].append(" ".join(map(str, [code, first, last, *gaps])) + "\n")
    written = {line.split()[0] for country in lines.values() for line in country}
    if TABLE.exists() and (lost := read().keys() - written):
        sys.exit(f"Projects may use these calendars, which the package no longer has: {sorted(lost)}")
    with zipfile.ZipFile(TABLE, "w") as table:
        table.comment = (holidays.__version__ + (f".{REVISION}" if REVISION else "")).encode()
        for country, text in lines.items():
            table.writestr(zipfile.ZipInfo(country), "".join(text), zipfile.ZIP_DEFLATED, 9)
    print(f"{len(written)} calendars of {len(lines)} countries")


def read():
    """Returns the last year and the days of each calendar in the table."""
    calendars = {}
    with zipfile.ZipFile(TABLE) as table:
        for country in table.namelist():
            for line in table.read(country).decode().splitlines():
                code, _, last, *gaps = line.split()
                days = {EPOCH + datetime.timedelta(n) for n in itertools.accumulate(map(int, gaps))}
                calendars[code] = int(last), (days if code == country else days ^ calendars[country][1])
    return calendars


def compare():
    """Lists the calendars that differ from the package's default in ten years, and fails if one has no reason."""
    this_year = datetime.date.today().year
    calendars = read()
    unexplained = 0
    for code, (last, days) in calendars.items():
        years = range(this_year, min(this_year + 10, last + 1))
        if len(years) < 10:
            print(f"{code}: ends with {last}, as the package's dates for some of its holidays do")
        differing = {day for day in days if day.year in years} ^ package_days(code, years).keys()
        if differing and code in DIFFERENCES:
            print(f"{code}: {DIFFERENCES[code][1]}")
        elif differing:
            unexplained += 1
            print(f"{code}: DIFFERS on", *sorted(differing))
    print(f"{len(calendars)} calendars compared with holidays {holidays.__version__}; {unexplained} differ for no known reason")
    sys.exit(1 if unexplained else 0)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # The package warns of each year that it lacks.
    commands = {"write": write, "compare": compare}
    if len(sys.argv) != 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]]()
