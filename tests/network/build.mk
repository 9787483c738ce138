NETWORK_SOURCES := tests/network/main.c $(filter-out %_test.c,$(call sources_in,tests/network))

$(BUILD)/netcode: $(call objects,release,$(NETWORK_SOURCES)) $(call library,release)
	$(call link,release)

.PHONY: netcode-check netcode-loss netcode-crowd netcode-mural netcode-sights netcode-table netcode-cost
netcode-check: $(BUILD)/netcode ## check prediction on 10,000 hits, and seats in 1,000 random runs
	$< hits
	$< arcade
	$< churn

netcode-loss: $(BUILD)/netcode ## check hits on links that lose packets, and what cheats gain; HITS=10000
	$< model
	$< cheats
	$< loss $(HITS)

netcode-crowd: $(BUILD)/netcode ## check a phone's traffic in each contest, and print hits at 32 players; HITS=5000
	$< traffic
	$< crowd $(HITS)

netcode-mural: $(BUILD)/netcode ## check a phone's traffic and hits on a wall of panels, also against Ring's; HITS=3000
	$< phones
	$< seams
	$< walls $(HITS)

netcode-sights: $(BUILD)/netcode ## check that what shows at other players' paddles is true
	$< sights

netcode-table: $(BUILD)/netcode ## print how often a hit that was seen is a hit, by round trip
	$< table

netcode-cost: $(BUILD)/carom $(BUILD)/bench/load $(NODE_MODULES) ## time the core in Chromium, in full rooms at 150 ms; ONLY=ring
	BUILD=$(BUILD) node tests/network/frame-cost.js

$(BUILD)/lossy-wire: $(call objects,release,tests/network/lossy/main.c) $(call library,release)
	$(call link,release)

.PHONY: netcode-real
netcode-real: $(addprefix $(BUILD)/,lossy-wire carom carom-bot) ## as root: play over dropped packets; LINK='80 2 100'
	BUILD=$(BUILD) node tests/network/lossy/play.js $(LINK)
