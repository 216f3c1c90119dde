<?php
// request: v=one
// request: v=two
// never: <b><1>
$msg_one = '<1>'; $msg_two = '<2>'; $other = '<lost>';
echo '<p>', ${'msg_' . $_GET['v']};
