<?php
// request: p=a/b/c
// request: p=
// never: <nav><a>x</nav>
$crumbs = []; foreach (explode('/', $_GET['p']) as $part) $crumbs[] = sprintf('<a>%s</a>', htmlspecialchars($part));
$last = array_pop($crumbs);
echo '<nav>', join(' &gt; ', $crumbs), $crumbs ? '<sep>' : '', "<b>$last</b>", '</nav>';
