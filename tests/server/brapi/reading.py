"""Reading a study through BrAPI, as its clients do."""

ROOT = "/brapi/v2/"


def get(client, path, **params):
    response = client.get(ROOT + path, params=params or None)
    assert response.status_code == 200, response.text
    return response.json()


def search(client, kind, **body):
    response = client.post(f"{ROOT}search/{kind}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def listed(client, path, size=1000, **params):
    first = get(client, path, pageSize=size, **params)
    figures, rows = first["metadata"]["pagination"], first["result"]["data"]
    for page in range(1, figures["totalPages"]):
        rows += get(client, path, page=page, pageSize=size, **params)["result"]["data"]
    assert len(rows) == figures["totalCount"]
    return rows


def calls(client, path, size=1000, **params):
    """Genotypes as the grid spells them, by sample and assay."""
    rows = listed(client, path, size, sepUnphased=":", unknownString="?", **params)
    found = {(row["callSetName"], row["variantName"]): row["genotypeValue"] for row in rows}
    assert len(found) == len(rows)
    return found


def matrix(client, study, rows=7, columns=19):
    """The same, from the allele matrix and its variants' bases, with each genotype's alleles in order of name."""
    names = {one["callSetDbId"]: one["callSetName"] for one in listed(client, f"variantsets/{study}/callsets")}
    variants = {one["variantDbId"]: one for one in listed(client, f"variantsets/{study}/variants")}
    found = {}
    for row_page in range(-(-len(variants) // rows)):
        for column_page in range(-(-len(names) // columns)):
            pagination = [
                {"dimension": "variants", "page": row_page, "pageSize": rows},
                {"dimension": "callsets", "page": column_page, "pageSize": columns},
            ]
            page = search(client, "allelematrix", variantSetDbIds=[study], pagination=pagination)["result"]
            for variant_id, cells in zip(page["variantDbIds"], page["dataMatrices"][0]["dataMatrix"], strict=True):
                variant = variants[variant_id]
                bases = {"0": variant["referenceBases"], "1": variant["alternateBases"][0], ".": "?"}
                for call_set, cell in zip(page["callSetDbIds"], cells, strict=True):
                    genotype = ":".join(sorted(bases[number] for number in cell.split("/")))
                    found[names[call_set], variant["variantNames"][0]] = genotype
    return found
