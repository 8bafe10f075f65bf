/* SPDX-License-Identifier: MIT */
/* Reading the files that assets come from. */
#ifndef SE_FILE_H
#define SE_FILE_H

#include <spriteengine.h>
#include <stdio.h>
#include <sys/stat.h>

/* Opens a regular file. */
FILE *se_file_open(se_engine *se, const char *path, struct stat *status);

/* Returns the whole file with a NUL after it, to be freed. */
char *se_file_read(se_engine *se, const char *path, size_t limit, size_t *size);

/* Skips the byte-order mark that some editors put before UTF-8. */
char *se_after_bom(char *text);

/* The path of a file that another file names, to be freed. */
char *se_path_beside(se_engine *se, const char *file, const char *name);

#endif
