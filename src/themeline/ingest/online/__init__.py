"""The two things that use the network, each only when asked: OpenAlex, and the hep-th example."""
