"""PDF files. PyMuPDF is not thread-safe, so these modules need a process of their own."""
