"""The app: start-up, identity, the papers' page, and the tool pages' views and panels."""
