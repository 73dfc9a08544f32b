"""Small PDFs with real text."""

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter


def write_pdf(path, pages, size=(960, 540), points=30, paper=None):
    """A page is a list of (x, y, text), in points from its top left. It needs a Qt application."""
    writer = QPdfWriter(str(path))
    writer.setResolution(72)
    writer.setPageSize(QPageSize(QSizeF(*size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    font = QFont("Noto Sans")
    font.setPixelSize(points)
    with QPainter(writer) as painter:
        painter.setFont(font)
        for number, lines in enumerate(pages):
            if number:
                writer.newPage()
            if paper:
                painter.fillRect(0, 0, *size, paper)
                painter.setPen("white")
            for x, y, text in lines:
                painter.drawText(x, y, text)
    return path


# Encrypted for a password that the empty one is not.
LOCKED = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 100 100]>> endobj
4 0 obj <</Filter/Standard/V 1/R 2/P -4/O<%b>/U<%b>>> endobj
trailer <</Root 1 0 R/Encrypt 4 0 R/ID[<00><00>]>>
""" % (b"11" * 32, b"22" * 32)
