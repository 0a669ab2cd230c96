"""The Streamlit pieces that pages share, and their assets."""
