<?php
function e($s) { return htmlspecialchars((string)$s, ENT_QUOTES, 'UTF-8'); }
function head() { ?><html><body><?php }
function foot() { ?></body></html><?php }
function link_to($href, $text, array $attrs = []) { $a = ''; foreach ($attrs as $k => $v) $a .= " $k=$v"; return '<a href="' . e($href) . "\"$a>" . e($text) . '</a>'; }
