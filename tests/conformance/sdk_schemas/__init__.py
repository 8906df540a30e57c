"""Holds the `sdks` of the hosted profiles to the real SDKs."""
