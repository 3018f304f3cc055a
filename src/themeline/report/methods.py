from themeline.study import Study


def methods(study: Study) -> dict[str, list[str]]:
    return {"text": [], "references": []}
