"""Reading files as people save them, and writing folders without ever leaving one half done."""
