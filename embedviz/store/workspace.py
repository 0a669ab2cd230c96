"""A workspace as one person sees it: the owner, or a visitor who reached the app from elsewhere."""

from dataclasses import dataclass
from pathlib import Path

from embedviz.errors import UserError

OWNER = "owner"


@dataclass(frozen=True)
class Workspace:
    home: Path
    person: str  # OWNER, or a visitor's id

    @property
    def is_owner(self) -> bool:
        return self.person == OWNER

    def owner_only(self, what: str) -> None:
        if not self.is_owner:
            raise UserError(f"Only the person who runs this app can {what}.")

    @property
    def folder(self) -> Path:
        """Holds this person's names and uploads. The models and corpora themselves are stored once for everyone."""
        return self.home if self.is_owner else self.visitors_folder / self.person

    @property
    def visitors_folder(self) -> Path:
        return self.home / "visitors"

    def seen_by(self, person: str) -> "Workspace":
        return Workspace(self.home, person)

    def everyone(self) -> list["Workspace"]:
        """The workspace as each person sees it, the owner first."""
        folders = sorted(self.visitors_folder.iterdir()) if self.visitors_folder.exists() else []
        visitors = [folder.name for folder in folders if not folder.name.startswith(".")]
        return [self.seen_by(person) for person in (OWNER, *visitors)]
