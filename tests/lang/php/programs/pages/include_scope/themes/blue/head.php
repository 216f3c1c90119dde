<dead><?php
