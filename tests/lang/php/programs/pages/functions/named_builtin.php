<?php
// request: s=x
// never: <p>x</q>
echo '<p>', htmlspecialchars($_GET['s'], double_encode: false), implode(array: ['a', 'b'], separator: '<br>'),
    str_pad(string: '<s>', length: 5, pad_type: STR_PAD_LEFT),
    implode(array_fill(start_index: 0, count: 2, value: '<v>')), '</p>';
