{{#if traces}}
{{#if finds_writers}}
{{> probes/writers.cl}}
{{else}}
{{> probes/trace.cl}}
{{/if}}
{{/if}}
{{#if checks}}
{{> probes/faults.cl}}
{{> probes/tests.cl}}
{{> probes/arithmetic.cl}}
{{> probes/votes.cl}}
{{#if has_shadows}}
{{> probes/stamps.cl}}
{{> probes/unset.cl}}
{{> probes/shadows.cl}}
{{/if}}
{{/if}}
