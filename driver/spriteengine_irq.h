/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Copyright The spriteengine authors */
#ifndef SPRITEENGINE_IRQ_H
#define SPRITEENGINE_IRQ_H

#include <linux/spinlock.h>
#include <linux/workqueue.h>

struct pci_dev;
struct spriteengine_card;

struct spriteengine_irq {
	int number;

	/* Held by the handler. Guards the engine's running job and the display's commit. */
	spinlock_t lock;

	/* Guards display_enabled, which DRM changes under locks that the handler also takes. */
	spinlock_t enable_lock;
	u32 display_enabled;

	struct delayed_work poll_work;
};

int spriteengine_irq_init(struct spriteengine_card *card, struct pci_dev *pdev);
void spriteengine_irq_start(struct spriteengine_card *card);
void spriteengine_irq_stop(struct spriteengine_card *card);
void spriteengine_irq_enable_display(struct spriteengine_card *card, u32 bit, bool enable);
bool spriteengine_irq_poll(struct spriteengine_card *card);

#endif
