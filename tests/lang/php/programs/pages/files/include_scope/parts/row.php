<?php if ($n > 2) { ?><dead><?php } ?><row><?php return; ?><dead2>
