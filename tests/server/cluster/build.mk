.PHONY: failover cluster-bench
failover: $(BUILD)/carom tests/node_modules/.package-lock.json ## time a cluster's recovery from kills, restarts and the loss of Redis
	$(RUN_TESTS) --verbose tests/server/cluster/failover.check.js

cluster-bench: $(BUILD)/carom $(BUILD)/bench/load tests/node_modules/.package-lock.json ## measure what mirrors cost a room's owner, and the delay that they add
	BUILD=$(BUILD) node tests/server/cluster/bench.js
