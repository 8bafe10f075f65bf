/* SPDX-License-Identifier: MIT */
/* Shows a person a job and what went wrong with it. */
#ifndef REPORT_H
#define REPORT_H

#include "rig.h"

void report_job(const struct scene *scene);
void report_picture(const char *path, const uint32_t *pixels, uint32_t width, uint32_t height);

/* Writes NAME-expected.png, NAME-drawn.png and NAME-difference.png for the rig's last job. */
void report_pictures(const struct rig *rig, const char *name);

#endif
