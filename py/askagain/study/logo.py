"""The report's logo, which a study holds as a data URL."""

from base64 import b64decode, b64encode

from askagain.model.problem import InputError, refuse

MAX_LOGO_BYTES = 300_000
# No SVG, which is markup and can ask for other files.
_SIGNATURES = {"png": b"\x89PNG\r\n\x1a\n", "jpeg": b"\xff\xd8\xff"}
_ENDINGS = {"png": b"IEND", "jpeg": b"\xff\xd9"}


def _refusal(message: str, remedy: str) -> InputError:
    return refuse(message, remedy, field="report.logo")


def logo_address(image: bytes) -> str:
    """The image as a data URL. Its type comes from its bytes, not from the file's name."""
    kind = next((kind for kind, start in _SIGNATURES.items() if image.startswith(start)), None)
    if kind is None:
        raise _refusal("The logo is not a PNG or JPEG picture.", "Save it as one of those.")
    if len(image) > MAX_LOGO_BYTES:
        raise _refusal(
            f"The logo takes {-(-len(image) // 1000):,} kB, and {MAX_LOGO_BYTES // 1000} kB is "
            "the most.",
            "Save it smaller: 600 pixels across is plenty.",
        )
    if _ENDINGS[kind] not in image:
        raise _refusal("The logo's file is cut short.", "Save the picture again.")
    return f"data:image/{kind};base64,{b64encode(image).decode()}"


def checked_logo(address: str) -> str:
    """Written afresh from the picture's bytes, so that nothing else in `address` survives."""
    try:
        image = b64decode(address.partition(";base64,")[2], validate=True)
    except ValueError:
        image = b""
    if not (image and address.startswith("data:")):
        raise _refusal(
            "The logo is not a picture held in the study.",
            "Choose a PNG or JPEG file in the page, or write it as data:image/png;base64,…",
        )
    return logo_address(image)
