"""`embedviz study NAME`, with each paper's own flags, and `embedviz prepare`."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import embedviz
from embedviz.cli.options import Columns, Header, Json, Scheduler, SourceColumn, TextColumn, column_roles, program
from embedviz.cli.output import ask, print_json, print_table, records
from embedviz.cli.settings import with_flags

TestHeader = Annotated[
    bool | None, typer.Option("--test-header/--no-test-header", help="The same as --header, for test files.")
]


class StudyCommands(TyperGroup):
    """A command for each paper. The papers are imported only here, so that `embedviz --help` answers at once."""

    def list_commands(self, ctx: Any) -> list[str]:
        from embedviz.papers.registry import PAPERS

        return list(PAPERS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from embedviz.papers.registry import paper_named
        from embedviz.studies.options import option_fields

        paper = paper_named(cmd_name)

        @with_flags(option_fields(paper.options))
        def run(
            text_column: TextColumn = None,
            source_column: SourceColumn = None,
            header: Header = None,
            test_header: TestHeader = None,
            columns: Columns = None,
            scheduler: Scheduler = None,
            json: Annotated[bool, typer.Option("--json", help="Print the rows and the claims as records.")] = False,
            **options: Any,
        ) -> None:
            options |= {"text_column": text_column, "source_column": source_column, "header": header}
            options |= {"test_header": test_header, "columns": column_roles(columns), "scheduler": scheduler}
            result = ask(embedviz.study, paper.name, **options)
            if json:
                print_json({"rows": records(result.rows), "claims": records(result.claims)})
            else:
                print_table(result.summary)
                print()
                print_table(result.claims.drop(columns="id"))

        command = typer.Typer(add_completion=False, rich_markup_mode=None)
        command.command(paper.name, help=f"{paper.title} ({paper.citation}).")(run)
        return typer.main.get_command(command)


program.add_typer(typer.Typer(), name="study", cls=StudyCommands, help="Re-run a paper's study, and judge its claims.")


@program.command()
def prepare(
    lesson: Annotated[
        str | None, typer.Argument(help="Only this one of the studies in `embedviz study --help`.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say what is ready, and how long the rest takes.")
    ] = False,
    json: Json = False,
) -> None:
    """Download and train all that the pages and lessons need, so that none waits or needs a network."""
    print_table(ask(embedviz.prepare, lesson, dry_run=dry_run), json)
