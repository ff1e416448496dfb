from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile


class UploadForm(forms.Form):
    name = forms.CharField(
        max_length=80,
        label="Collection",
        help_text="A new name makes a private collection. The name of one of yours adds these files to it.",
        widget=forms.TextInput(attrs={"list": "known-collections", "placeholder": "duc2002", "autocomplete": "off"}),
    )
    # Django keeps only a file's own name, so the page sends each one's path within its folder, in order.
    paths = forms.JSONField(required=False, widget=forms.HiddenInput)

    def uploaded(self) -> list[tuple[str, bytes]]:
        """Each file's relative path and content."""
        files: list[UploadedFile] = [*self.files.getlist("files"), *self.files.getlist("folder")]
        paths: Any = self.cleaned_data["paths"]
        if not isinstance(paths, list) or len(paths) != len(files):
            paths = [file.name for file in files]
        return [(str(path).replace("\0", ""), file.read()) for path, file in zip(paths, files, strict=True)]
