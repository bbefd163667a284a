import io
import zipfile

import pytest

from orthocall.errors import InputError
from orthocall.formats.readers.export import read_export


def zipped(name, content=b"<x/>"):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


RDML = b'<?xml version="1.0" encoding="UTF-8"?>\n<rdml version="1.1"></rdml>'
FILES = [
    ("a.bin", zipped("apldbio/sds/experiment.xml"), "Applied Biosystems run file.*export the Results"),
    ("b.bin", zipped("rdml_data.xml", RDML), "RDML run file.*Endpoint Genotyping"),
    ("c.bin", b"PK\x07\x08" + zipped("Monday.xml", RDML), "RDML run file.*Allelic Discrimination"),
    ("d.bin", RDML, "RDML run file"),
    ("e.pcrd", b"\x01\0\x02", "CFX run file.*Allelic Discrimination"),
    ("f.eds", zipped("unknown.json"), "Applied Biosystems run file"),
    ("g.csv", b"%PDF-1.7\n1 0 obj\n", "a PDF"),
    ("h.csv", b"\x89PNG\r\n\x1a\n", "a picture"),
    ("i.csv", b"\xff\xd8\xff\xe0", "a picture"),
    ("j.zip", zipped("plate.csv"), "Unpack it"),
    ("k.ods", zipped("content.xml"), "OpenDocument.*Excel"),
    ("l.csv", b"", "empty"),
]


@pytest.mark.parametrize(("name", "data", "advice"), FILES, ids=[name for name, *_ in FILES])
def test_the_refusal_names_the_file_and_what_it_is(name, data, advice):
    with pytest.raises(InputError, match=f"^{name}: .*{advice}"):
        read_export(data, f"C:\\runs\\{name}")


def test_a_table_is_read_whatever_it_is_called_or_starts_with():
    assert read_export(b"PK,x,y\n1,2,3\n", "run.eds").layout == "plain table"
