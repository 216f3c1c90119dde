<?php
// request: i[]=a&i[]=b
// request: i=
// never: <p><i>a</p>
// never: <p></p><i>a</i>,
$s = ''; foreach (@$_GET['i'] ?: [] as $i) $s .= '<i>' . htmlspecialchars($i) . '</i>, ';
echo '<p>', rtrim($s, ', '), '</p>', substr($s, 0, -2);
