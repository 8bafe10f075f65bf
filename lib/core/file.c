/* SPDX-License-Identifier: MIT */
#include "core/file.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *se_file_open(se_engine *se, const char *path, struct stat *status)
{
	FILE *file = NULL;
	int fd;

	if (!path) {
		se_fail(se, "a file's path is NULL");
		return NULL;
	}
	/* Without O_NONBLOCK, a FIFO would hang here before it could be refused. */
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0 || fstat(fd, status)) {
		se_fail(se, "%s: %s", path, strerror(errno));
	} else if (!S_ISREG(status->st_mode)) {
		se_fail(se, "%s: not a regular file", path);
	} else {
		file = fdopen(fd, "rb");
		if (!file)
			se_fail_memory(se);
	}
	if (!file && fd >= 0)
		close(fd);
	return file;
}

char *se_file_read(se_engine *se, const char *path, size_t limit, size_t *size)
{
	struct stat status;
	FILE *file = se_file_open(se, path, &status);
	char *data = NULL;

	if (!file)
		return NULL;
	*size = status.st_size;
	if (*size > limit)
		se_fail(se, "%s: larger than the limit of %zu MiB", path, limit >> 20);
	else
		data = se_allocate(se, *size + 1, 1);
	if (data && fread(data, 1, *size, file) != *size) {
		se_fail(se, "%s: %s", path, ferror(file) ? strerror(errno) : "shrank while read");
		free(data);
		data = NULL;
	}
	fclose(file);
	return data;
}

char *se_path_beside(se_engine *se, const char *file, const char *name)
{
	const char *slash = strrchr(file, '/');
	int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - file) : 0;
	char *path;

	if (asprintf(&path, "%.*s%s", folder_length, file, name) >= 0)
		return path;
	se_fail_memory(se);
	return NULL;
}

char *se_after_bom(char *text)
{
	return strncmp(text, "\xef\xbb\xbf", 3) ? text : text + 3;
}
