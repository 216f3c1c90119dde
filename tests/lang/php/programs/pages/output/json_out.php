<?php
// request: s=x
// never: <script>1</p>
class J implements JsonSerializable { function jsonSerialize(): mixed { return ['h' => '<js>']; } }
echo '<script>', json_encode(['a' => '<b>', 'j' => new J, 's' => (int)$_GET['s']]), '</script>';
var_dump('<vd>'); print_r(['<pr>']); echo var_export(['<ve>'], true);
