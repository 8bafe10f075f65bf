card_rtl = engine_rtl + display_rtl + files('card.sv')
