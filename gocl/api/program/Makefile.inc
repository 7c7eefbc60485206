helperexec_PROGRAMS += gocl/api/program/helper/gocl-cache-writer
gocl_api_program_helper_gocl_cache_writer_LDADD = libgocl-private.la
