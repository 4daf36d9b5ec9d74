from django import forms

from pictures.models import LARGEST_QUOTA


class QuotaForm(forms.Form):
    megabytes = forms.IntegerField(
        label="Megabytes for each campaign",
        min_value=0,
        max_value=LARGEST_QUOTA,
        help_text=f"Up to {LARGEST_QUOTA:,}. A photograph takes about 2. Lowering it deletes nothing.",
    )
