<?php
// request: n=0
// request: n=3
// never: <ol></ol>
// never: <ol><li></ol>
$n = (int)$_GET['n']; echo '<ol>'; do { echo '<li>', $n, '</li>'; } while (--$n > 0); echo '</ol>';
