"""The bundled course's references. Students must not see this folder."""
