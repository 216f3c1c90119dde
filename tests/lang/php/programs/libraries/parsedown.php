<?php
require 'Parsedown/autoload.php';
echo (new Parsedown)->text("# Title *one*\n\nText with **bold**, `code`, [link](http://a.b \"t\") and <b>html</b> &amp; é.\n\n- a\n- b\n  1. c\n\n> quote\n\n```php\necho 1 < 2;\n```\n\n| a | b |\n|:--|--:|\n| 1 | 2 |\n\n![img](x.png) <http://c.d> ~~gone~~\n\n[ref]: http://e.f\n\n[ref]\n");
