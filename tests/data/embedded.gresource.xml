<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/gocl-test">
    <file>embedded/put.cl</file>
    <file>embedded/value.h</file>
  </gresource>
</gresources>
