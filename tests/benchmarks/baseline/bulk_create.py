"""Print the seconds that a bare `bulk_create` of N entries takes, with no triggers, in a scratch installation."""

import sys
import time

import django

from tests.benchmarks import content


def main(count):
    from django.db import connection

    from awards.models import AwardChartEntry, Program, Source

    table = AwardChartEntry._meta.db_table
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute(f"DROP TRIGGER {table}_insert" if sqlite else f"ALTER TABLE {table} DISABLE TRIGGER USER")
    sources, programs = (dict(model.objects.values_list("slug", "pk")) for model in (Source, Program))
    rows = content.route_entries(count)
    for row in rows:
        row.update(source_id=sources[row.pop("source")], program_id=programs[row.pop("program")], status="published")
    start = time.perf_counter()
    AwardChartEntry.objects.bulk_create([AwardChartEntry(**row) for row in rows], batch_size=1000)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
