#!/bin/sh
# Rebuilds echarts.min.js and its licence file: Apache ECharts, cut down to the treemap. Needs npm.
set -eu
page=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --silent --prefix . echarts@6.1.0 esbuild@0.28.2
cat > entry.js <<'END'
import { init, use } from "echarts/core";
import { TreemapChart } from "echarts/charts";
import { TooltipComponent } from "echarts/components";
import { SVGRenderer } from "echarts/renderers";
use([TreemapChart, TooltipComponent, SVGRenderer]);
window.echarts = { init };
END
npx esbuild entry.js --bundle --minify --legal-comments=eof --define:process.env.NODE_ENV='"production"' \
  --banner:js='/* Apache ECharts 6.1.0. Copyright 2017-2026 The Apache Software Foundation. Apache License 2.0. */' \
  --outfile="$page/echarts.min.js"
cd node_modules
tail -n +1 echarts/NOTICE echarts/LICENSE echarts/licenses/* zrender/LICENSE tslib/LICENSE.txt > "$page/echarts.LICENSE.txt"
