/* What a PC's kernel lacks of a Pi: /proc/device-tree, and I2C bus 1 with a part at 0x3C. */
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/proc_fs.h>

/* Whole frames that have reached the part, in /sys/module/board/parameters/frames. */
static int frames;
module_param(frames, int, 0444);

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	if (messages[0].addr != 0x3C)
		return -ENXIO;
	if (messages[0].len > 128 * 64 / 8)
		frames++;
	return count;
}

static u32 abilities(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .name = "oled", .nr = 1, .algo = &algorithm };

static int __init fit(void)
{
	if (!proc_symlink("device-tree", NULL, "/usr/local/lib/bed/device-tree"))
		return -ENOMEM;
	return i2c_add_numbered_adapter(&bus);
}

module_init(fit);
MODULE_DESCRIPTION("Stand-ins for a Raspberry Pi's board");
MODULE_LICENSE("Dual MIT/GPL");
