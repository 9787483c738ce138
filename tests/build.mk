%/node_modules/.package-lock.json: %/package-lock.json
	echo "  NPM  $*"
	cd $* && npm ci --no-audit --no-fund --loglevel=error
	touch $@
