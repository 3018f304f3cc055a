from themeline.graph.sparse import rows

__all__ = ["rows"]
