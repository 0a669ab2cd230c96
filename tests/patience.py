"""How long tests wait before they call something hung.

Workers run at a low priority, so on a busy machine they get a tenth of a core or less. These limits allow for that.
"""

PATIENCE_SECONDS = 180
JOB_PATIENCE_SECONDS = 900  # For training, studies and the first UMAP, which compiles.
PATIENCE_MS = PATIENCE_SECONDS * 1000
JOB_PATIENCE_MS = JOB_PATIENCE_SECONDS * 1000
